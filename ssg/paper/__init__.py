"""`ssg print`: gamebooks, players' packets and the organiser's key."""
