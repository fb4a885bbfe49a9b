name: Sefa Tidecaller
people: Human
homeland: The Bell Atolls
talents: [somatic magus]
aspects:
  homeland: [Daughter of the Bell Divers, The Sea Keeps Its Debts]
  training: [Sang Before She Spoke, Expelled from the Choir]
  profession: [Shantywoman of the Kittiwake, Knows a Verse for That]
  other: [Breathes Water, Can't Leave a Quarrel Alone, Barefoot Everywhere, Owes the Harbourmaster]
wild-talents: [Breathes Water]
skills:
  Superb: [Art]
  Great: [Mystic Lore, Rapport]
  Good: [Athletics, Empathy, Resolve]
  Fair: [Alertness, Sailing, Survival, Contacting]
  Average: [Endurance, Fists, Deceit, Academics, Stealth]
gear: [Dagger]
state:
  pieces: [Hauling Song, Lullaby for a Gale]
