name: Amadou
homeland: Senegal
aspects:
  background: [The Lighthouse Keeper's Son, Took Apart the Lamp]
  war: [Field Surgeon at Twenty, No More Weapons]
  novel: [There Is Always an Explanation, Pockets Full of Reagents]
  guest: [Hates Flying, Polite Under Fire, Published in Four Languages, Jo Will Be the Death of Me]
skills:
  Superb: [Science]
  Great: [Academics, Resolve]
  Good: [Empathy, Engineering, Investigation]
  Fair: [Athletics, Fists, Rapport, Resources]
  Average: [Alertness, Drive, Endurance, Leadership, Mysteries]
gear: [Doctor's Bag]
languages: [Wolof, French, English, Arabic]
stunts:
  - "Knows Where It Hurts: Anatomy, applied in a hurry. [Science instead of Fists; 1 fate point]"
