/** Hears, very often, which stage long work is at and what share of that stage is done. */
export type Progress = (stage: string, share: number) => void;
