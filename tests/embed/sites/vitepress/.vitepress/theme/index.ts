import { upgradeCodeBlocks } from "loopscope/element";
import DefaultTheme from "vitepress/theme";
import { onMounted } from "vue";

export default { extends: DefaultTheme, setup: () => onMounted(upgradeCodeBlocks) };
