/** A small heist with a comment on each part, for a person to edit. */
export function starterSceneText(): string {
  return `// A Heistlab scene. Metres and seconds; y is up. Points are [x, y, z], and corners on the plan are [x, z].
// Watch it with \`heistlab open FILE\`, which reloads when you save. docs/scenes.md lists every key.
{
  "format": 1,
  "name": "Corner shop",
  "timeLimit": 240,
  "level": {
    "floors": [{ "from": [-12, 0], "to": [0, 14], "look": "street" }],
    // A room is a floor and four walls. Neighbours share a wall.
    "rooms": [
      { "name": "Shop", "from": [0, 0], "to": [14, 14], "floor": "marble" },
      { "name": "Office", "from": [14, 0], "to": [22, 7], "floor": "carpet" },
      { "name": "Store", "from": [14, 7], "to": [22, 14] }
    ],
    // Doors, gaps and windows cut their own holes in the wall that they lie in.
    "doors": [
      { "id": "front", "at": [0, 0, 4], "width": 1.6 },
      { "id": "office", "at": [14, 0, 3], "locked": true },
      { "id": "store", "at": [18, 0, 7] }
    ],
    "gaps": [{ "at": [14, 0, 11] }],
    "windows": [{ "at": [0, 0, 8] }],
    // Furniture is cover. Agents work out for themselves where to hide.
    "props": [
      { "look": "van", "at": [-6, 0, 10], "turned": true },
      { "look": "planter", "at": [4, 0, 5], "turned": true, "count": 2, "step": [0, 5] },
      { "look": "pillar", "at": [7, 0, 7] },
      { "look": "counter", "at": [10.5, 0, 7], "turned": true },
      { "look": "crate", "at": [18, 0, 11] },
      { "look": "steel", "at": [21.4, 0, 3], "size": [1, 2.2, 2.4] }
    ]
  },
  // A vault's "at" is where an agent stands to crack it.
  "vaults": [{ "id": "safe", "at": [20.1, 0, 3], "crackTime": 15, "bags": 2 }],
  "exits": [{ "id": "van", "at": [-6, 0, 5], "radius": 2 }],
  "alarms": [{ "id": "panel", "at": [21, 0, 13] }],
  // Traits go from 0 to 1. \`heistlab params FILE\` lists everything that you can set.
  "roles": { "medic": { "aggressiveness": 0.2 } },
  "teams": {
    "crew": {
      "goal": "heist",
      "agents": [
        { "role": "guardian", "at": [-8.5, 0, 9], "leader": true },
        { "role": "scout", "at": [-8.5, 0, 10.5] },
        { "role": "medic", "at": [-10, 0, 10] }
      ]
    },
    "security": {
      "goal": "defend",
      "agents": [
        { "role": "sentry", "at": [12, 0, 12], "patrol": [[12, 0, 12], [12, 0, 2]] },
        { "role": "sentry", "at": [20, 0, 9] }
      ],
      // They arrive this many seconds after the alarm.
      "waves": [{ "trigger": "alarm", "delay": 20, "agents": [{ "role": "police", "count": 3, "at": [-10, 0, 1.5] }] }]
    }
  }
}
`;
}
