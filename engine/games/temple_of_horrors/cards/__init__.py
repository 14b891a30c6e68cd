"""Hero Power and Item cards."""
