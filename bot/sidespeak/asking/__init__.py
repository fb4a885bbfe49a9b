"""Working out what someone meant: the thing that a name stands for, who acts, and which card is answered."""
