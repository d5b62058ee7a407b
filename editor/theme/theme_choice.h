#pragma once

#include <QColor>

#include <optional>

namespace statewick {

enum class ThemeChoice : std::uint8_t { System, Light, Dark };

/// `system`, `light` or `dark`, as STATEWICK_THEME and the preferences spell it.
QString nameOf(ThemeChoice choice);
std::optional<ThemeChoice> themeChoiceNamed(const QString& name);

ThemeChoice chosenTheme();
/// Takes effect at once: theme() is the new one, and every widget gets a QEvent::PaletteChange.
void chooseTheme(ThemeChoice choice);

/// The current theme's version of a colour that either theme has for text or marks. Any other is unchanged.
QColor inCurrentTheme(const QColor& ink);

} // namespace statewick
