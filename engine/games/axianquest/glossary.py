"""A line for each term that the screens use."""

GLOSSARY = {
    "AD": "Attack dice: how many combat dice this figure throws to attack.",
    "Average Fame": "The party's Fame when the quest began. The higher it is, the harder the dungeon.",
    "BP": "Body Points: the wounds that a figure can take. It falls at 0.",
    "Clue": "A card of the Dungeon deck. The Quest card says what clues lead to.",
    "Coins": "Gold that the hero keeps from quest to quest.",
    "DD": "Defence dice: how many combat dice this figure throws when an attack shows a skull.",
    "Fame": "A hero's renown, won in campaigns. At 7 the hero retires.",
    "Hunt": "One more quest after a campaign, to slay its Mastermind.",
    "Mastermind": "The campaign's villain. Each time that he is slain, he comes back with more BP.",
    "Move dice": "How many d6 the hero throws for squares to walk.",
    "MP": "Mind Points, which some spells test or take away.",
    "Mv": "How many squares a monster walks in a turn.",
    "Rooms left": "Rooms that still have their cards face down.",
    "Shield": "Each of the defender's kind cancels a skull. A die has two for heroes, and one for monsters.",
    "Skull": "Each skull that no shield cancels costs the defender 1 BP. Half of a die's faces show one.",
    "Slayer": "The hero who killed the campaign's Mastermind.",
    "Spells": "How many more this monster can cast.",
    "Squares left": "How far the hero can still walk this turn.",
    "Wandering monster": "The topmost monster card of the discard pile comes into play.",
}
