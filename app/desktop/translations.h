#pragma once

#include <QLocale>

namespace statewick {

/// Where the compiled translations are, beside the program.
QString translationsFolder();

/// Makes the messages of `core`, which has no Qt, go through Qt's translators.
void translatePhrasesWithQt();

/// Installs `statewick_<language>.qm` from `folder`, and with it Qt's own translation of its dialogs. They
/// last as long as `owner`. Returns whether there is one for the locale.
bool installTranslations(const QLocale& locale, const QString& folder, QObject& owner);

} // namespace statewick
