#include "editor/widgets/controls.h"

#include "editor/theme/icons.h"
#include "editor/widgets/qt_strings.h"

#include <QLabel>
#include <QStyle>
#include <QToolButton>

namespace statewick {

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    // Else one long word would widen the whole panel.
    label->setMinimumWidth(1);
    label->setText(text);
    if (role) {
        label->setProperty("role", role);
    }
    return label;
}

QToolButton* iconButton(const QString& iconName, const QString& name) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setToolTip(plainToolTip(name));
    button->setAccessibleName(name);
    return button;
}

QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

void setStyleFlag(QWidget& widget, const char* name, bool on) {
    if (widget.property(name).toBool() != on) {
        widget.setProperty(name, on);
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
    }
}

} // namespace statewick
