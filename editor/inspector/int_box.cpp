#include "editor/inspector/int_box.h"

#include "core/tuning/value_text.h"
#include "editor/widgets/qt_strings.h"

#include <QToolTip>

namespace statewick {
namespace {

Result<Json> intFromText(const QString& text) {
    return valueFromText(text.toStdString(), Type::Int);
}

} // namespace

IntBox::IntBox() {
    setRange(std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
    setKeyboardTracking(false);
    setLocale(QLocale::c());
}

QValidator::State IntBox::validate(QString& text, int& /*position*/) const {
    // A key that is swallowed would make 85 of 8.5.
    return intFromText(text) ? QValidator::Acceptable : QValidator::Intermediate;
}

int IntBox::valueFromText(const QString& text) const {
    const Result<Json> number = intFromText(text);
    return number ? number->toInt().value_or(value()) : value();
}

void IntBox::fixup(QString& text) const {
    if (const Result<Json> number = intFromText(text); !number && !text.isEmpty()) {
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), plainToolTip(toQString(number.error().message)));
    }
}

} // namespace statewick
