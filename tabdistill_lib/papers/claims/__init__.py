"""What each paper claims, and the rules that give each claim its verdict."""
