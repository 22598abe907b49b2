"""A Streamlit page with three charts and nothing else, for `pages` to compare with."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

st.set_page_config(layout="wide")
alpha = float(st.sidebar.text_input("α (alpha)", "0.3"))
for k, column in enumerate(st.columns(3)):
    curve = go.Scatter(y=np.exp(-alpha * np.arange(80)) + k, name=f"α = {alpha}", showlegend=True)
    column.plotly_chart(go.Figure(curve))
