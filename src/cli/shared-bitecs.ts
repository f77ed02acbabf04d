// What a plugin gets for `bitecs`: the copy that made the world, wherever the plugin lies.
export * from 'bitecs';
