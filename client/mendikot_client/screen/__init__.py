"""The full-screen front end. It draws scenes with prompt_toolkit, and turns keys and clicks into actions."""
