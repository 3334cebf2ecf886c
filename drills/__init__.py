"""Problems, marking, practice and exams."""
