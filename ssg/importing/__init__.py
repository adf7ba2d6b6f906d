"""`ssg import`: work from other tools, written out as a story. Nothing in a file is ever run or fetched."""
