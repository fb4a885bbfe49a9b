name: Bran Ironwake
people: Human
homeland: The Cinder Keys
aspects:
  homeland: [Born on a Burning Shore, Every Port Has a Cousin]
  training: [Raised in the Powder Room, Learned to Lose Early]
  profession: [First Over the Rail, Sworn to the Kittiwake]
  other: [My Mother's Cutlass, Too Stubborn to Drown, Nobody Touches the Crew, Bad at Cards]
skills:
  Superb: [Weapons]
  Great: [Alertness, Endurance]
  Good: [Athletics, Fists, Might]
  Fair: [Intimidation, Resolve, Sailing, Guns]
  Average: [Leadership, Survival, Rapport, Gambling, Stealth]
gear: [Sword, Light Armor, Flintlock Pistol]
stunts:
  - name: Cleaving Blow
    text: All his weight behind one cut.
    effects: [+2 stress with Weapons, once per scene]
  - Born in the Shrouds
  - Answer in Steel
