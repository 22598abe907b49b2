"""A visitor's work as one plain value, and the actions that change it. No Streamlit."""
