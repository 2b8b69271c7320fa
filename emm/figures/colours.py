"""The colours of figures, and what each becomes in a dark theme."""

INK, GREY, FAINT, PAPER, ACCENT = "#1a1a1a", "#595959", "#767676", "#ffffff", "#0b5cad"
PALE_BLUE, PALE_ORANGE, PALE_GREY, HIGHLIGHT = "#d6e8fb", "#f6c9a8", "#f0f0f0", "#ffe680"
GREEN, AMBER, RED = "#1b7340", "#8a5a00", "#b3261e"

# A colour that is not listed, such as a die's or a checker's, is the same in both themes.
IN_THE_DARK = {
    INK: "#e8e8e8",
    GREY: "#b0b0b0",
    FAINT: "#858585",
    PAPER: "#111111",
    ACCENT: "#7db8f5",
    PALE_BLUE: "#1f4068",
    PALE_ORANGE: "#6b3a17",
    PALE_GREY: "#363a40",
    HIGHLIGHT: "#5c4d00",
    GREEN: "#5fcf8e",
    AMBER: "#e5b454",
    RED: "#ff8a80",
}
