import { create } from "zustand";
import { persist } from "zustand/middleware";

export interface Preferences {
  readonly theme: "system" | "light" | "dark";
  readonly showsMinimap: boolean;
  /** Whether dragging on the empty canvas draws a box, rather than moving the view. */
  readonly selectsByDragging: boolean;
  /** In pixels, once the user has dragged them. */
  readonly formWidth?: number;
  readonly rowsHeight?: number;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system", showsMinimap: false, selectsByDragging: false }), {
    name: "mullion-preferences",
  }),
);
