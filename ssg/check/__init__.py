"""`ssg check`: playing every route, and reporting to the author."""
