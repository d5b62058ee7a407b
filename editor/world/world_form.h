#pragma once

#include "editor/world/world_commands.h"

#include <QWidget>

class QBoxLayout;

namespace statewick {

/// The fields of one part of a world. It holds no values: each field reads the document, and edits it.
class WorldForm : public QWidget {
    Q_OBJECT

public:
    template <class T>
    struct Field {
        QString label;
        std::function<T()> get;
        std::function<Result<WorldFile>(const T&)> set;
        /// Always shown if unset.
        std::function<bool()> isShown = {};
    };

    WorldForm(WorldStage& stage, QWidget* parent);

    void addHeading(const QString& text);
    /// It takes no room while it is empty.
    void addRemark(const std::function<QString()>& text, bool isAProblem = false);
    void addText(const Field<std::string>& field, bool takesLines = false);
    void addChoice(const Field<std::string>& field, const QStringList& options);
    /// With `reset`, it has a button that takes the value out of the file, shown while `isSet`.
    void addValue(const Field<Value>& field, const std::function<Result<WorldFile>()>& reset = {},
                  const std::function<bool()>& isSet = {});
    void addButton(const QString& iconName, const QString& text, const std::function<void()>& run);

    /// Shows the world's current values.
    void refresh();
    void focusFirstField();

private:
    void apply(const QString& label, Result<WorldFile> edit);

    WorldStage& m_stage;
    QBoxLayout* m_column;
    QWidget* m_firstField = nullptr;
    std::vector<std::function<void()>> m_refreshers;
};

/// The form for what is selected. The second tells it from the form for anything else.
WorldForm* makeWorldForm(WorldStage& stage, WorldCommands& commands, QWidget* parent);
std::string worldFormIdentity(const WorldStage& stage);

} // namespace statewick
