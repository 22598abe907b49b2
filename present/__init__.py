"""Results as figures, tables and sentences. No Streamlit, no fitting."""
