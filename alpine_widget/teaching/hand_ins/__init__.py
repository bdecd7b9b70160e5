# HANDOVER: delete this folder with hand_in.py.
