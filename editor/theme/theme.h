#pragma once

#include <QColor>
#include <QFont>

#include <string_view>
#include <vector>

class QApplication;

namespace statewick {

/// Every colour and size of the editor's look. The sizes of what is drawn are in `core/drawing/metrics.h`.
struct Theme {
    bool isDark = false;

    QColor window;
    QColor panel;
    QColor field;
    QColor hover;
    QColor border;
    QColor text;
    QColor mutedText;
    QColor accent;
    /// Behind what is selected.
    QColor accentWash;
    /// Text on a fill of the accent or of a status colour.
    QColor onAccent;
    QColor error;
    QColor warning;
    QColor hint;
    QColor success;

    QColor canvas;
    QColor gridDot;
    QColor card;
    QColor cardBorder;
    /// Translucent, so that each level of nesting is a shade deeper.
    QColor containerTint;
    QColor shadow;
    QColor edge;
    QColor label;
    QColor guardText;
    QColor actionText;

    int fontPixels = 13;
    int controlRadius = 6;
    int cardRadius = 9;
    int labelRadius = 10;
    int bendRadius = 9;
    double edgeWidth = 1.5;
};

const Theme& lightTheme();
const Theme& darkTheme();

/// Light or dark, as `theme_choice.h` has it. It can change while the editor runs.
const Theme& theme();

/// Gives every widget the theme's font, palette and style sheet. STATEWICK_THEME may choose the theme.
void applyTheme(QApplication& application);

/// The bundled font, which is loaded on first use.
QFont interfaceFont();
QFont codeFont();

/// A colour that a designer can give to a state, a transition or a note.
struct NamedColour {
    /// The name in a chart's file.
    const char* name;
    /// The translated name.
    QString title;
    QColor colour;
};

const std::vector<NamedColour>& namedColours();
/// Not valid if there is no such colour.
QColor colourNamed(std::string_view name);

/// `from` moved toward `to` by a share between 0 and 1.
QColor blended(const QColor& from, const QColor& to, double share);
QColor translucent(QColor colour, double opacity);

} // namespace statewick
