name: Odile Marrow
people: Human
homeland: Lantern Quay
talents: [physical magus]
aspects:
  homeland: [Heir to a Bankrupt House, City Manners]
  training: [Ground Pigments for a Tyrant, Reads Everything]
  profession: [Painter of Figureheads, Charts That Come True]
  other: [Ink to the Elbows, Seasick Again, An Eye for a Lie, One More Brushstroke]
skills:
  Superb: [Mystic Lore]
  Great: [Art, Academics]
  Good: [Investigation, Resolve, Empathy]
  Fair: [Crafts, Resources, Deceit, Athletics]
  Average: [Alertness, Endurance, Rapport, Weapons, Contacting]
gear: [Rapier, Box of Paints]
languages: [Old Chartwright]
state:
  pieces: [Study of a Calm Sea, Portrait of a Coward, The Unbroken Mast]
