#pragma once

#include <QLocale>

namespace statewick {

/// Where the compiled translations are, beside the program.
QString translationsFolder();

/// Has whatever translators are installed translate the words of `core` too.
void translatePhrasesWithQt();

/// Installs `statewick_<language>.qm` from `folder`, and with it Qt's own translation of its dialogs. They
/// last as long as `owner`. Returns whether there is one for the locale.
bool installTranslations(const QLocale& locale, const QString& folder, QObject& owner);

} // namespace statewick
