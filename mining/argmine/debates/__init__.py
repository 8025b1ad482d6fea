"""Several documents taken together: finding what they share, and what their debate comes to."""
