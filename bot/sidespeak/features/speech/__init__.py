"""Speaking in character, narrating, and adding ordinary messages to the story."""
