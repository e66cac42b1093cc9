/** Called often during long work, with the current stage and the fraction of it that is done. */
export type Progress = (stage: string, share: number) => void;
