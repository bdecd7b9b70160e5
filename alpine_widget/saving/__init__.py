"""What a player's work leaves on disk: one store, and the games and quizzes in it."""
