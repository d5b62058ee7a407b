#include "app/desktop/translations.h"

#include "core/base/phrase.h"

#include <QCoreApplication>
#include <QDir>
#include <QLibraryInfo>
#include <QTranslator>

namespace statewick {

QString translationsFolder() {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/statewick/translations");
}

void translatePhrasesWithQt() {
    // The context is the one that ExtractPhrases.cmake gives them.
    setPhraseTranslator([](const char* english) {
        return QCoreApplication::translate("statewick::core", english).toStdString();
    });
}

bool installTranslations(const QLocale& locale, const QString& folder, QObject& owner) {
    const auto install = [&](const QString& name, const QString& from) {
        auto* translator = new QTranslator(&owner);
        return translator->load(locale, name, "_", from) && QCoreApplication::installTranslator(translator);
    };
    // Qt's dialogs stay in English with the rest, so that no window is in two languages.
    if (!install("statewick", folder)) {
        return false;
    }
    translatePhrasesWithQt();
    install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    return true;
}

} // namespace statewick
