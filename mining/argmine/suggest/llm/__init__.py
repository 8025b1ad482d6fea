"""The engine `llm`: what is asked of a language model, and how it is reached."""
