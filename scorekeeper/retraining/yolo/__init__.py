"""Examples as an Ultralytics YOLO dataset, both ways."""
