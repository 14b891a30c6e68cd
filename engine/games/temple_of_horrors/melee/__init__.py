"""The red segment: deploying, the heroes' actions and the creatures' blows."""
