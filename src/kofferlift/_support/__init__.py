"""What knows no rule: argument checks, text helpers, value classes and extras."""
