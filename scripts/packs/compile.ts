export async function buildPacks(_destination: string): Promise<void> {}
