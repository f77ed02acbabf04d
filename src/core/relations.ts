/** How two teams stand to each other. It holds both ways, and a team is allied to itself. */
export const RELATIONS = ['hostile', 'neutral', 'allied'] as const;
export type Relation = (typeof RELATIONS)[number];
