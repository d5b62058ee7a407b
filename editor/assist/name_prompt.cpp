#include "editor/assist/name_prompt.h"

#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>

#include <algorithm>

namespace statewick {
namespace {

QFrame* newPromptFrame(QWidget* window) {
    constexpr int width = 320;
    auto* frame = new QFrame(window, Qt::Popup);
    frame->setAttribute(Qt::WA_DeleteOnClose);
    frame->setObjectName("prompt");
    frame->setStyleSheet(QString("#prompt { background: %1; border: 1px solid %2; }")
                             .arg(theme().panel.name(), theme().cardBorder.name()));
    frame->setFixedWidth(width);
    return frame;
}

void showOnScreen(QWidget& popup, QPoint corner) {
    popup.adjustSize();
    const QRect screen = popup.screen()->availableGeometry();
    popup.move(std::max(screen.left(), std::min(corner.x(), screen.right() - popup.width())),
               std::max(screen.top(), std::min(corner.y(), screen.bottom() - popup.height())));
    popup.show();
}

} // namespace

PromptPosition promptBelow(const QWidget& widget) {
    return {widget.window(), widget.mapToGlobal(widget.rect().bottomLeft() + QPoint(0, 4))};
}

void showNamePrompt(const PromptPosition& spot, ChartDocument& document, const NamePrompt& prompt) {
    QFrame* frame = newPromptFrame(spot.window);
    auto* name = new QLineEdit(prompt.name);
    name->setAccessibleName(QObject::tr("New name"));
    auto* option = new QCheckBox(withoutMnemonics(prompt.option));
    option->setAccessibleName(prompt.option);
    option->setChecked(true);
    auto* button = new QPushButton(prompt.verb);
    button->setAccessibleName(prompt.verb);
    button->setProperty("primary", true);
    QLabel* refusal = plainLabel({});
    refusal->setStyleSheet("color: " + theme().error.name());

    auto* line = new QHBoxLayout;
    line->addWidget(name, 1);
    line->addWidget(button);
    auto* column = new QVBoxLayout(frame);
    column->addWidget(plainLabel(prompt.title, "heading"));
    column->addLayout(line);
    column->addWidget(option);
    // Last, so that it moves nothing when it appears.
    column->addWidget(refusal);
    refusal->hide();
    option->setVisible(!prompt.option.isEmpty());

    const auto accept = [=, &document] {
        const Result<Chart> chart = prompt.edit(name->text().trimmed().toStdString(), option->isChecked());
        if (chart) {
            frame->close();
            document.apply(prompt.verb, *chart);
        } else {
            refusal->setText(toQString(chart.error().message));
            refusal->show();
            frame->adjustSize();
        }
    };
    QObject::connect(name, &QLineEdit::returnPressed, frame, accept);
    QObject::connect(button, &QPushButton::clicked, frame, accept);
    // What it was opened for may be gone.
    QObject::connect(&document, &ChartDocument::changed, frame, &QWidget::close);
    QObject::connect(&document, &QObject::destroyed, frame, &QWidget::close);
    showOnScreen(*frame, spot.globalCorner);
    name->selectAll();
    name->setFocus();
}

} // namespace statewick
