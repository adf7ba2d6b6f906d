/** Whether the story is in a frame that the page around it scrolls, as learning platforms embed it. */
export const isInTallFrame = () => top !== window && innerHeight > screen.height;
