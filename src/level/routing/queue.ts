/** A binary heap of nodes, least key first. A node may be in it more than once. */
export class NodeQueue {
  size = 0;
  /** The key of the next push: a field, because a fractional argument would be boxed. */
  key = 0.5;
  private nodes = new Int32Array(256);
  private keys = new Float64Array(256);

  push(node: number): void {
    if (this.size === this.nodes.length) this.grow();
    const { nodes, keys, key } = this;
    let slot = this.size++;
    while (slot > 0) {
      const parent = (slot - 1) >> 1;
      if (keys[parent] <= key) break;
      nodes[slot] = nodes[parent];
      keys[slot] = keys[parent];
      slot = parent;
    }
    nodes[slot] = node;
    keys[slot] = key;
  }

  pop(): number {
    const { nodes, keys } = this;
    const least = nodes[0];
    const size = --this.size;
    const key = keys[size];
    let slot = 0;
    for (let child = 1; child < size; child = 2 * slot + 1) {
      child += +(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      nodes[slot] = nodes[child];
      keys[slot] = keys[child];
      slot = child;
    }
    nodes[slot] = nodes[size];
    keys[slot] = key;
    return least;
  }

  private grow(): void {
    const { nodes, keys } = this;
    this.nodes = new Int32Array(nodes.length * 2);
    this.keys = new Float64Array(keys.length * 2);
    this.nodes.set(nodes);
    this.keys.set(keys);
  }
}
