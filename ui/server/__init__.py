"""The process that serves: the only code that touches its settings or Streamlit's internals."""
