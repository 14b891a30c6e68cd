"""A line for each term that the screens use."""

GLOSSARY = {
    "Ability": "A hero's own card. Using it costs Action Points, and earns Experience.",
    "Ally": "A helper who follows one hero, with a free attack each turn.",
    "AP": "Action Points: what a hero spends on a turn. Their maximum also comes off an enemy's Hit Chance.",
    "AP guard": "A hero's maximum Action Points, taken off an enemy's Hit Chance. A Retreat goes without it.",
    "Carry Limit": "How many Items a hero carries freely. Worn ones and Pocket Items do not count.",
    "Coins": "Money for the Merchant.",
    "Confused": "A Confused enemy attacks its neighbour in the row instead of a hero.",
    "Damage": "Power less the target's Defense. An enemy falls when its Damage reaches its Health.",
    "Defense": "It comes off the Power of each hit that this figure takes.",
    "Dmg": "The Damage of this hit: Power less the target's Defense.",
    "Encumbered": "Each Item over the Carry Limit costs 1 Action Point a turn.",
    "pinned": "Without the AP guard, until the enemy that pinned you attacks again.",
    "Evade": "Slipping past enemies, for 2 Action Points. It works on a d20 at or under this number.",
    "Exhausted": "At 0 Health. In a cooperative game, the party has lost.",
    "Focus": "Enemies attack the one hero that they are Focused on.",
    "Health": "What a figure can take. A hero is Weakened at 5 or less, and Exhausted at 0.",
    "Hit": "An attack hits on a d20 at or under the attacker's Hit Chance, so low rolls are good.",
    "HP": "The hero's Health, and its maximum.",
    "Initiative": "A d20 for each hero sets the turn order. The lowest picks first or last place.",
    "Level": "A new Level heals the hero fully, and brings a new Ability.",
    "Lord": "The Dungeon Lord: it appears once the Threat has peaked, and hunts by Noise.",
    "Miss": "The d20 was over the Hit Chance.",
    "Mist": "A tile with Mist makes you draw a Mist Risk card at once. It is usually enemies.",
    "Noise": "How loud a hero or a tile is. Lord Event cards steer the Lord by it.",
    "Power": "The Damage of a hit, before the target's Defense comes off.",
    "Range": "How many rows deep an attack reaches. The front row is 1.",
    "Rerolls": "Each lets the hero throw a die again. The new roll stands.",
    "Retreat": "Leaving a fight for the next tile. The strongest front-row enemy strikes as the hero goes.",
    "Reward": "A card dealt face down beside a row of enemies. It is turned up when that row is cleared.",
    "Stunned": "A Stunned enemy does not attack.",
    "Threat": "It rises as you explore and fight. From the top of its meter, Lord Event cards are drawn.",
    "Weakened": "At 5 Health or less, a hero's Power, Defense and Action Points are halved.",
    "XP": "Experience. When the bar is full, the hero gains a Level.",
    **{
        f"{row}{place}": f"The enemy in the {row_name} row, {place_name}."
        for row, row_name in (("F", "front"), ("M", "middle"), ("B", "back"))
        for place, place_name in enumerate(("on the left", "in the centre", "on the right"), 1)
    },
}
