"""Pictures, sound and video, made fit to publish."""
