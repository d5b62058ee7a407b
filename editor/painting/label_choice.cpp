#include "editor/painting/label_choice.h"

#include "editor/widgets/stored_preferences.h"

namespace statewick {

LabelChoice::LabelChoice()
    : m_detail(storedPreferences().value("shortLabels").toBool() ? LabelDetail::Events : LabelDetail::Full) {}

LabelChoice& LabelChoice::shared() {
    static LabelChoice choice;
    return choice;
}

void LabelChoice::toggle() {
    m_detail = m_detail == LabelDetail::Full ? LabelDetail::Events : LabelDetail::Full;
    storedPreferences().setValue("shortLabels", m_detail == LabelDetail::Events);
    emit changed();
}

} // namespace statewick
