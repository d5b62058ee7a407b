#include "editor/world/world_form.h"

#include "editor/debugger/value_input.h"
#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/quiet_wheel.h"
#include "editor/widgets/text_field.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace statewick {

WorldForm::WorldForm(WorldStage& stage, QWidget* parent)
    : QWidget(parent), m_stage(stage), m_column(new QVBoxLayout) {
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins(12, 2, 12, 12);
    outer->addLayout(m_column);
    outer->addStretch();
    m_column->setSpacing(4);
}

void WorldForm::apply(const QString& label, Result<WorldFile> edit) {
    if (!m_stage.document.apply(tr("Change %1").arg(label), std::move(edit))) {
        refresh();
    }
}

void WorldForm::addHeading(const QString& text) {
    m_column->addSpacing(8);
    m_column->addWidget(plainLabel(text, "heading"));
}

void WorldForm::addRemark(const std::function<QString()>& text, bool isAProblem) {
    QLabel* label = plainLabel({}, isAProblem ? nullptr : "muted");
    label->setProperty("invalid", isAProblem);
    m_column->addWidget(label);
    m_refreshers.emplace_back([label, text] {
        label->setText(text());
        label->setHidden(label->text().isEmpty());
    });
}

void WorldForm::addText(const Field<std::string>& field, bool takesLines) {
    auto* input = new TextField({.takesLines = takesLines, .isLive = false});
    input->setAccessibleName(field.label);
    m_column->addWidget(plainLabel(field.label, "muted"));
    m_column->addWidget(input);
    m_firstField = m_firstField ? m_firstField : input;
    const auto isTyped = std::make_shared<bool>(false);
    connect(input, &TextField::edited, this, [isTyped] { *isTyped = true; });
    connect(input, &TextField::finished, this, [this, field, input, isTyped] {
        if (std::exchange(*isTyped, false)) {
            apply(field.label, field.set(input->text().trimmed().toStdString()));
        }
    });
    m_refreshers.emplace_back([input, isTyped, get = field.get] {
        if (const QString text = toQString(get()); !*isTyped && text != input->text()) {
            input->showText(text);
        }
    });
}

void WorldForm::addChoice(const Field<std::string>& field, const QStringList& options) {
    auto* choice = new QuietComboBox;
    choice->setAccessibleName(field.label);
    choice->addItems(options);
    m_column->addWidget(plainLabel(field.label, "muted"));
    m_column->addWidget(choice);
    connect(choice, &QComboBox::textActivated, this,
            [this, field](const QString& text) { apply(field.label, field.set(text.toStdString())); });
    m_refreshers.emplace_back(
        [choice, get = field.get] { choice->setCurrentIndex(choice->findText(toQString(get()))); });
}

void WorldForm::addValue(const Field<Value>& field, const std::function<Result<WorldFile>()>& reset,
                         const std::function<bool()>& isSet) {
    auto* input = new ValueInput(field.label.toStdString(), field.get());
    m_column->addWidget(input);
    connect(input, &ValueInput::edited, this,
            [this, field, input] { apply(field.label, field.set(input->value())); });
    m_refreshers.emplace_back([input, field] {
        input->setValue(field.get());
        input->setHidden(field.isShown && !field.isShown());
    });
    if (!reset) {
        return;
    }
    QToolButton* button = iconButton("undo", tr("Leave %1 as the chart has it").arg(field.label));
    button->setIconSize({12, 12});
    static_cast<QBoxLayout*>(input->layout())->insertWidget(1, button);
    connect(button, &QToolButton::clicked, this,
            [this, label = field.label, reset] { apply(label, reset()); });
    m_refreshers.emplace_back([button, isSet] { button->setHidden(!isSet()); });
}

void WorldForm::addButton(const QString& iconName, const QString& text, const std::function<void()>& run) {
    auto* button = new QPushButton(icon(iconName), withoutMnemonics(text));
    button->setAccessibleName(text);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_column->addWidget(button);
    connect(button, &QPushButton::clicked, this, run);
}

void WorldForm::refresh() {
    for (const std::function<void()>& refresher : m_refreshers) {
        refresher();
    }
}

void WorldForm::focusFirstField() {
    if (auto* field = qobject_cast<TextField*>(m_firstField)) {
        field->setFocus();
        field->selectAll();
    }
}

} // namespace statewick
