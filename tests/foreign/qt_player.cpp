#include "tests/foreign/qt_player.h"

#ifdef QT_SCXML_LIB

#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "tests/foreign/manual_clock.h"
#include "tests/support/scratch_files.h"

#include <QBuffer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QScxmlDataModel>
#include <QScxmlInvokableService>
#include <QScxmlStateMachine>
#include <QThread>
#include <QXmlStreamReader>

#include <map>

#include <fmt/format.h>

namespace statewick::test {
namespace {

QVariant variantOf(const Json& json) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(toText(json))).toVariant();
}

Json jsonOfVariant(const QVariant& variant) {
    return parseJson(QJsonDocument(QJsonArray{QJsonValue::fromVariant(variant)}).toJson().toStdString())
        ->root.items()
        .front();
}

/// The path in the chart of each state of the document, by its id.
QHash<QString, QString> pathsById(const std::string& scxml) {
    QHash<QString, QString> paths;
    QStringList names;
    QXmlStreamReader reader(QByteArray::fromStdString(scxml));
    while (!reader.atEnd()) {
        reader.readNext();
        const QXmlStreamAttributes attributes = reader.attributes();
        if (reader.isStartElement()) {
            const bool isState = QStringList{"state", "parallel", "final"}.contains(reader.name()) &&
                                 !attributes.hasAttribute("statewick:chart");
            const QString id = attributes.value("id").toString();
            const QString name = attributes.hasAttribute("statewick:name")
                                     ? attributes.value("statewick:name").toString()
                                     : id;
            names.append(isState ? name + '/' : QString());
            paths.insert(id, names.join(QString()).chopped(isState ? 1 : 0));
        } else if (reader.isEndElement()) {
            names.removeLast();
        }
    }
    return paths;
}

/// With a `game` that answers from `answers`, and notes each command as JSON in `calls`.
std::string withRecordingGame(const std::string& scxml, const Definition& definition) {
    std::vector<std::string> functions{"sendTo: record('sendTo')",
                                       "translateText: text => '&lt;' + text + '>'"};
    for (const Definition::HostFunction& function : definition.host) {
        functions.push_back(function.result
                                ? fmt::format("{0}: function () {{ return answers.{0}; }}", function.name)
                                : fmt::format("{0}: record('{0}')", function.name));
    }
    const std::string stock = "<data id=\"game\" expr=\"({})\"";
    if (scxml.find(stock) == std::string::npos) {
        return scxml;
    }
    return replaced(scxml, stock,
                    fmt::format("<data id=\"answers\"/><data id=\"calls\" expr=\"''\"/>"
                                "<data id=\"record\" expr=\"(name => (...all) => "
                                "{{ calls += (calls ? ',' : '') + JSON.stringify([name].concat(all)); }})\"/>"
                                "<data id=\"game\" expr=\"({{{}}})\"",
                                join(functions, ", ")));
}

/// Qt can invoke only another SCXML machine, so each task is one, which waits to be told how it ends.
class TaskLoader : public QScxmlCompiler::Loader {
public:
    explicit TaskLoader(const Definition& definition) : m_definition(definition) {}

    QByteArray load(const QString& name, const QString& /*folder*/, QStringList* /*errors*/) override {
        const auto task =
            std::ranges::find(m_definition.host, name.toStdString(), &Definition::HostFunction::name);
        std::string data;
        std::string call = fmt::format("'{}'", task->name);
        for (const Definition::Field& param : task->params) {
            data += fmt::format("<data id='{}'/>", param.name);
            call.append(", ").append(param.name);
        }
        return QByteArray::fromStdString(
            fmt::format("<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0' "
                        "datamodel='ecmascript'><datamodel>{}<data id='call'/></datamodel>"
                        "<state id='working'><onentry><assign location='call' "
                        "expr=\"JSON.stringify([{}])\"/></onentry><transition event='succeed' target='done'/>"
                        "<transition event='fail' target='failed'><send target='#_parent' "
                        "eventexpr=\"'error.invoke.' + _event.data.id\"/></transition></state>"
                        "<state id='failed'/><final id='done'/></scxml>",
                        data, call));
    }

private:
    const Definition& m_definition;
};

/// By their calls as JSON.
std::multimap<std::string, QScxmlStateMachine*> runningTasksOf(const QScxmlStateMachine& machine) {
    std::multimap<std::string, QScxmlStateMachine*> tasks;
    for (const QScxmlInvokableService* service : machine.invokedServices()) {
        if (auto* task = service->property("stateMachine").value<QScxmlStateMachine*>();
            task->isActive("working")) {
            tasks.emplace(task->dataModel()->scxmlProperty("call").toString().toStdString(), task);
        }
    }
    return tasks;
}

Json lineOfQtMachine(QScxmlStateMachine& machine, const Definition& definition,
                     const QHash<QString, QString>& paths) {
    QScxmlDataModel& data = *machine.dataModel();
    Json active = Json::Array();
    for (const QString& id : machine.activeStateNames()) {
        active.append(paths.value(id).toStdString());
    }
    Json variables = Json::Object();
    for (const Definition::Field& variable : definition.variables) {
        variables.add(exportedName(variable),
                      jsonOfVariant(data.scxmlProperty(QString::fromStdString(exportedName(variable)))));
    }
    Json tasks = Json::Array();
    for (auto& [text, task] : runningTasksOf(machine)) {
        Json call = parseJson(text)->root;
        call.append(!task->property("wasSeen").toBool());
        task->setProperty("wasSeen", true);
        tasks.append(std::move(call));
    }
    const Json calls = parseJson('[' + data.scxmlProperty("calls").toString().toStdString() + ']')->root;
    if (data.hasScxmlProperty("calls")) {
        data.setScxmlProperty("calls", QString(""), {});
    }
    return Json::Object{{"active", active},
                        {"vars", variables},
                        {"calls", calls},
                        {"tasks", tasks},
                        {"ended", !machine.isRunning()}};
}

Json::Array playOnClock(const std::string& scxml, const Bout& bout, ManualClock& clock) {
    QBuffer file;
    file.setData(QByteArray::fromStdString(withRecordingGame(scxml, bout.definition)));
    file.open(QIODevice::ReadOnly);
    TaskLoader loader(bout.definition);
    const std::unique_ptr<QScxmlStateMachine> machine(QScxmlStateMachine::fromData(&file));
    if (!machine->parseErrors().isEmpty()) {
        return {machine->parseErrors().front().toString().toStdString()};
    }
    machine->setLoader(&loader);
    const QHash<QString, QString> paths = pathsById(scxml);
    Json::Array lines;
    for (const Json& step : bout.steps) {
        const QVariant answers = variantOf(*step.find("answers"));
        if (lines.empty()) {
            machine->setInitialValues({{"answers", answers}});
            machine->start();
        } else if (machine->dataModel()->hasScxmlProperty("answers")) {
            machine->dataModel()->setScxmlProperty("answers", answers, {});
        }
        if (const Json* event = step.find("send")) {
            machine->submitEvent(QString::fromStdString(event->text()), variantOf(*step.find("params")));
        }
        if (const auto tasks = runningTasksOf(*machine); step.find("finish") && !tasks.empty()) {
            QScxmlStateMachine* task =
                std::next(tasks.begin(), step.find("finish")->toInt().value_or(0) % std::ssize(tasks))
                    ->second;
            task->submitEvent(step.find("succeeds")->isTrue() ? "succeed" : "fail",
                              QVariantMap{{"id", task->sessionId()}});
        }
        clock.settle();
        clock.advance(step.find("wait") ? step.find("wait")->toInt().value_or(0) : 0);
        lines.push_back(lineOfQtMachine(*machine, bout.definition, paths));
    }
    return lines;
}

} // namespace

bool hasQtScxml() {
    return true;
}

Json::Array playInQt(const std::string& scxml, const Bout& bout) {
    Json::Array lines;
    auto* clock = new ManualClock;
    const std::unique_ptr<QThread> thread(QThread::create([&] { lines = playOnClock(scxml, bout, *clock); }));
    thread->setEventDispatcher(clock);
    thread->start();
    thread->wait();
    return lines;
}

} // namespace statewick::test

#else

bool statewick::test::hasQtScxml() {
    return false;
}

statewick::Json::Array statewick::test::playInQt(const std::string& /*scxml*/, const Bout& /*bout*/) {
    return {};
}

#endif
