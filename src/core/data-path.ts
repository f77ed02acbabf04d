/** The keys and indices that lead to a value in a scene or a plugin. */
export type Path = readonly (string | number)[];
