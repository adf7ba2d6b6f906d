"""What an ordinary computer offers a build: a disk, cores, V8 and picture codecs."""
