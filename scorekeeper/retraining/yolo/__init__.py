"""Exporting and importing examples as an Ultralytics YOLO dataset."""
