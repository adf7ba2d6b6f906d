"""What a class has handed in: finding result codes, adding up their marks, and the teacher's page."""
