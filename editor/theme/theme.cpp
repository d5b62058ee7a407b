#include "editor/theme/theme.h"

#include "editor/theme/theme_choice.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QStyleFactory>
#include <QStyleHints>

#include <algorithm>
#include <atomic>

namespace statewick {
namespace {

struct ThemeColour {
    /// As the style sheet spells it, between `@` signs.
    const char* name;
    QColor Theme::*field;
    QRgb light;
    QRgb dark;
};

constexpr ThemeColour themeColours[] = {
    {"window", &Theme::window, 0xfff2f3f6, 0xff1a1c22},
    {"panel", &Theme::panel, 0xffffffff, 0xff22252d},
    {"field", &Theme::field, 0xffffffff, 0xff191b21},
    {"hover", &Theme::hover, 0xffe8eaf0, 0xff30343f},
    {"border", &Theme::border, 0xffd9dce4, 0xff383c48},
    {"text", &Theme::text, 0xff1e2330, 0xffe5e8ef},
    {"mutedText", &Theme::mutedText, 0xff646c7e, 0xff9aa2b3},
    {"accent", &Theme::accent, 0xff4560e6, 0xff7f96ff},
    {"accentWash", &Theme::accentWash, 0xffe4e9fd, 0xff2f3859},
    {"onAccent", &Theme::onAccent, 0xffffffff, 0xff12141a},
    {"error", &Theme::error, 0xffcf2f3c, 0xffff7a82},
    {"warning", &Theme::warning, 0xffa86400, 0xfff0b64f},
    {"hint", &Theme::hint, 0xff1b76b5, 0xff69b9f0},
    {"success", &Theme::success, 0xff12824f, 0xff4fd196},
    {"canvas", &Theme::canvas, 0xfff9fafc, 0xff15171c},
    {"gridDot", &Theme::gridDot, 0xffd8dce5, 0xff2b2f39},
    {"card", &Theme::card, 0xffffffff, 0xff2a2e39},
    {"cardBorder", &Theme::cardBorder, 0xffaab2c4, 0xff565e72},
    {"containerTint", &Theme::containerTint, 0x115470c8, 0x138fa5e8},
    {"shadow", &Theme::shadow, 0x141e2850, 0x50000000},
    {"edge", &Theme::edge, 0xff737d94, 0xff8a93a8},
    {"label", &Theme::label, 0xffe9ecf4, 0xff232733},
    {"guardText", &Theme::guardText, 0xff8f5200, 0xffebbc6e},
    {"actionText", &Theme::actionText, 0xff176a78, 0xff7fcfdb},
};

Theme makeTheme(bool isDark) {
    Theme made;
    made.isDark = isDark;
    for (const ThemeColour& colour : themeColours) {
        made.*colour.field = QColor::fromRgba(isDark ? colour.dark : colour.light);
    }
    return made;
}

bool systemIsDark() {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const auto scheme = QGuiApplication::styleHints()->colorScheme();
        scheme != Qt::ColorScheme::Unknown) {
        return scheme == Qt::ColorScheme::Dark;
    }
#endif
    // Kept from the first call, while the palette was still the system's.
    static const bool isDark = QGuiApplication::palette().window().color().lightness() <
                               QGuiApplication::palette().windowText().color().lightness();
    return isDark;
}

ThemeChoice currentChoice = ThemeChoice::System;
/// Pictures are drawn on other threads too.
std::atomic<bool> currentIsDark = false;

QPalette paletteOf(const Theme& colours) {
    QPalette palette(colours.panel, colours.window);
    palette.setColor(QPalette::Base, colours.panel);
    palette.setColor(QPalette::AlternateBase, colours.window);
    palette.setColor(QPalette::ToolTipBase, colours.panel);
    palette.setColor(QPalette::Mid, colours.border);
    palette.setColor(QPalette::PlaceholderText, translucent(colours.mutedText, 0.75));
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.onAccent);
    palette.setColor(QPalette::Link, colours.accent);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, blended(colours.mutedText, colours.window, 0.4));
    }
    return palette;
}

QString styleSheetOf(const Theme& colours) {
    QFile file(":/theme/widgets.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const ThemeColour& colour : themeColours) {
        sheet.replace(QString("@%1@").arg(colour.name), (colours.*colour.field).name());
    }
    return sheet.replace("@radius@", QString("%1px").arg(colours.controlRadius));
}

QString loadBundledFont() {
    const int regular = QFontDatabase::addApplicationFont(":/fonts/Inter-Regular.otf");
    QFontDatabase::addApplicationFont(":/fonts/Inter-SemiBold.otf");
    return QFontDatabase::applicationFontFamilies(regular).value(0);
}

std::vector<NamedColour> makeNamedColours(bool isDark) {
    const auto shade = [isDark](QRgb light, QRgb dark) { return QColor(isDark ? dark : light); };
    return {{"red", QCoreApplication::translate("Theme", "Red"), shade(0xd6453d, 0xf0776f)},
            {"orange", QCoreApplication::translate("Theme", "Orange"), shade(0xd9730d, 0xf0a04b)},
            {"yellow", QCoreApplication::translate("Theme", "Yellow"), shade(0xc79a00, 0xe6c84a)},
            {"green", QCoreApplication::translate("Theme", "Green"), shade(0x2b9355, 0x5fc98a)},
            {"blue", QCoreApplication::translate("Theme", "Blue"), shade(0x1f86c7, 0x5db4ea)},
            {"purple", QCoreApplication::translate("Theme", "Purple"), shade(0x9350c9, 0xbd8cf0)}};
}

} // namespace

const Theme& lightTheme() {
    static const Theme light = makeTheme(false);
    return light;
}

const Theme& darkTheme() {
    static const Theme dark = makeTheme(true);
    return dark;
}

const Theme& theme() {
    return currentIsDark ? darkTheme() : lightTheme();
}

void applyTheme(QApplication& /*application*/) {
    // Asked before another style brings its own palette.
    systemIsDark();
    QApplication::setStyle(QStyleFactory::create("Fusion"));
    QApplication::setFont(interfaceFont());
    chooseTheme(themeChoiceNamed(qEnvironmentVariable("STATEWICK_THEME")).value_or(ThemeChoice::System));
}

QString nameOf(ThemeChoice choice) {
    if (choice == ThemeChoice::System) {
        return "system";
    }
    return choice == ThemeChoice::Dark ? "dark" : "light";
}

std::optional<ThemeChoice> themeChoiceNamed(const QString& name) {
    for (const ThemeChoice choice : {ThemeChoice::System, ThemeChoice::Light, ThemeChoice::Dark}) {
        if (nameOf(choice) == name) {
            return choice;
        }
    }
    return std::nullopt;
}

ThemeChoice chosenTheme() {
    return currentChoice;
}

void chooseTheme(ThemeChoice choice) {
    currentChoice = choice;
    currentIsDark = choice == ThemeChoice::System ? systemIsDark() : choice == ThemeChoice::Dark;
    const QString sheet = styleSheetOf(theme());
    if (sheet != qApp->styleSheet()) {
        // Under a style sheet, widgets keep the palette that they had when it was set.
        qApp->setStyleSheet({});
        QApplication::setPalette(paletteOf(theme()));
        qApp->setStyleSheet(sheet);
        // Each change of style brings back the fonts that Windows and macOS have for some kinds of widget.
        QApplication::setFont(interfaceFont());
        for (const char* kind : {"QAbstractItemView", "QMenu", "QMenuBar", "QMessageBox", "QStatusBar"}) {
            QApplication::setFont(interfaceFont(), kind);
        }
    }
}

QColor inCurrentTheme(const QColor& ink) {
    for (const auto field : {&Theme::text, &Theme::mutedText, &Theme::accent, &Theme::onAccent, &Theme::error,
                             &Theme::warning, &Theme::hint, &Theme::success}) {
        if (lightTheme().*field == ink || darkTheme().*field == ink) {
            return theme().*field;
        }
    }
    return ink;
}

QFont interfaceFont() {
    static const QString family = loadBundledFont();
    QFont font(family);
    font.setPixelSize(theme().fontPixels);
    return font;
}

QFont codeFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
#ifdef Q_OS_WIN
    // The system's choice is Courier New, which is faint at this size. Wine has only the second of these.
    font.setFamilies({"Consolas", "DejaVu Sans Mono", font.family()});
#endif
    font.setStyleHint(QFont::Monospace);
    font.setPixelSize(theme().fontPixels - 1);
    return font;
}

const std::vector<NamedColour>& namedColours() {
    static const std::vector<NamedColour> light = makeNamedColours(false);
    static const std::vector<NamedColour> dark = makeNamedColours(true);
    return theme().isDark ? dark : light;
}

QColor colourNamed(std::string_view name) {
    const std::vector<NamedColour>& colours = namedColours();
    const auto found = std::ranges::find(colours, name, &NamedColour::name);
    return found == colours.end() ? QColor() : found->colour;
}

QColor blended(const QColor& from, const QColor& to, double share) {
    const auto mix = [share](int first, int second) { return qRound(first + (second - first) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue()),
            mix(from.alpha(), to.alpha())};
}

QColor translucent(QColor colour, double opacity) {
    colour.setAlpha(qRound(colour.alpha() * opacity));
    return colour;
}

} // namespace statewick
