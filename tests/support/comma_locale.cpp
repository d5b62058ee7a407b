#include "tests/support/comma_locale.h"

#include <QProcess>

#include <clocale>

namespace statewick::test {

CommaLocale::CommaLocale() : m_previousOfC(std::setlocale(LC_NUMERIC, nullptr)) {
    QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", m_folder.filePath("de_DE")});
    qputenv("LOCPATH", m_folder.path().toLocal8Bit());
    m_isInForce = std::setlocale(LC_NUMERIC, "de_DE") != nullptr;
    QLocale::setDefault(QLocale::German);
}

CommaLocale::~CommaLocale() {
    qunsetenv("LOCPATH");
    std::setlocale(LC_NUMERIC, m_previousOfC.c_str());
    QLocale::setDefault(m_previousOfQt);
}

} // namespace statewick::test
