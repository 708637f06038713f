"""Pictures from photos, video files, webcams and streams."""
