/* A layer's state machine. Nested machines are flattened: the entry and the exit of each become
 * junctions. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/base/names.h"
#include "unity/translation.h"

#define LONGEST_FADE 3600

/* A state, or a machine with its two junctions. */
typedef struct Node Node;

struct Node {
    const AbUnityObject *object;
    const Node *parent;
    char *name; /* of the state, or of the machine's entry */
    char *exit;
    const AbYaml *synced_motion;
};

typedef struct {
    AbTranslation *translation;
    xmlNode *element;
    GPtrArray *nodes; /* parents first */
    GHashTable *by_object;
} Machine;

static void node_free(gpointer data) {
    Node *node = data;
    g_free(node->name);
    g_free(node->exit);
    g_free(node);
}

static gboolean is_state(const Node *node) {
    return node->object->class_id == AB_UNITY_STATE;
}

static const char *own_name(const Node *node) {
    return ab_yaml_text(node->object->fields, "m_Name");
}

static void gather(Machine *machine, const AbUnityObject *object, const Node *parent, int depth) {
    AbTranslation *translation = machine->translation;
    if (!object) {
        return;
    }
    const char *name = ab_yaml_text(object->fields, "m_Name");
    if (g_hash_table_contains(machine->by_object, object)) {
        if (object->class_id == AB_UNITY_MACHINE) {
            ab_translation_fail(translation, AB_ERROR_INVALID,
                                "the state machine \"%s\" contains itself, or is in two others",
                                name);
        }
        return;
    }
    if (depth > AB_MAX_DEPTH) {
        ab_translation_fail(translation, AB_ERROR_LIMIT,
                            "\"%s\" is nested deeper than the limit of %d state machines", name,
                            AB_MAX_DEPTH);
        return;
    }
    Node *node = g_memdup2(&(Node){.object = object, .parent = parent}, sizeof(Node));
    g_ptr_array_add(machine->nodes, node);
    g_hash_table_insert(machine->by_object, (gpointer)object, node);
    AB_YAML_FOR_EACH (child, object->fields, "m_ChildStates") {
        const AbYaml *state = ab_yaml_get(child, "m_State");
        gather(machine, ab_translation_follow(translation, object, state, AB_UNITY_STATE), node,
               depth + 1);
    }
    AB_YAML_FOR_EACH (child, object->fields, "m_ChildStateMachines") {
        const AbYaml *inner = ab_yaml_get(child, "m_StateMachine");
        gather(machine, ab_translation_follow(translation, object, inner, AB_UNITY_MACHINE), node,
               depth + 1);
    }
}

/* A state keeps its name, unless an earlier one has it: then its machine's goes in front. */
static void name_nodes(const Machine *machine) {
    g_autoptr(GHashTable) taken = ab_name_set_new();
    g_free(ab_name_make_unique(taken, "*"));
    for (guint i = 0; i < machine->nodes->len; i++) {
        Node *node = machine->nodes->pdata[i];
        if (is_state(node)) {
            g_autofree char *path = g_strconcat(own_name(node->parent), ".", own_name(node), NULL);
            gboolean is_taken = g_hash_table_contains(taken, own_name(node));
            node->name = ab_unity_name(taken, is_taken ? path : own_name(node), "state");
        }
    }
    for (guint i = 0; i < machine->nodes->len; i++) {
        Node *node = machine->nodes->pdata[i];
        if (!is_state(node)) {
            g_autofree char *entry = g_strconcat(own_name(node), ".Entry", NULL);
            g_autofree char *exit = g_strconcat(own_name(node), ".Exit", NULL);
            node->name = ab_unity_name(taken, entry, "");
            node->exit = ab_unity_name(taken, exit, "");
        }
    }
}

static const Node *find_node(const Machine *machine, const AbUnityObject *from, const char *key,
                             AbUnityClass class_id) {
    return g_hash_table_lookup(machine->by_object,
                               ab_translation_follow(machine->translation, from,
                                                     ab_yaml_get(from->fields, key), class_id));
}

static void report_scripts(AbTranslation *translation, const Node *node) {
    AB_YAML_FOR_EACH (reference, node->object->fields, "m_StateMachineBehaviours") {
        AbUnityProject *project = translation->project;
        const AbUnityObject *object =
            ab_translation_follow(translation, node->object, reference, AB_UNITY_SCRIPT);
        const AbYaml *script = object ? ab_yaml_get(object->fields, "m_Script") : NULL;
        const char *path =
            ab_unity_is_null(script) ? NULL : ab_unity_project_path(project, object, script, NULL);
        g_autofree char *file = path ? g_filename_display_basename(path) : NULL;
        if (object) {
            ab_translation_warn(translation, "the behaviour script %s of \"%s\" is left out",
                                file ? file : "(not in this project)", own_name(node));
        }
    }
}

static void note_synced_motions(const Machine *machine, const AbYaml *synced) {
    AB_YAML_FOR_EACH (pair, synced, "m_Motions") {
        const AbUnityObject *state =
            ab_unity_project_follow(machine->translation->project, machine->translation->controller,
                                    ab_yaml_get(pair, "m_State"), NULL);
        Node *node = g_hash_table_lookup(machine->by_object, state);
        if (node) {
            node->synced_motion = ab_yaml_get(pair, "m_Motion");
        }
    }
}

/* Sets the attribute and returns TRUE if the state follows a parameter in that respect. */
static gboolean set_drive(const Machine *machine, const Node *node, xmlNode *element,
                          const char *attribute, const char *key) {
    g_autofree char *switch_key = g_strconcat(key, "Active", NULL);
    g_autofree char *user = g_strdup_printf("the state \"%s\"", node->name);
    const char *name =
        ab_yaml_flag(node->object->fields, switch_key)
            ? ab_translation_parameter(machine->translation, node->object->fields, key, user)
            : NULL;
    ab_set_text(element, attribute, name);
    return name != NULL;
}

static void add_state(const Machine *machine, const Node *node, const AbYaml *synced) {
    AbTranslation *translation = machine->translation;
    const AbYaml *fields = node->object->fields;
    const AbUnityObject *owner = synced ? translation->controller : node->object;
    const AbYaml *reference = synced ? node->synced_motion : ab_yaml_get(fields, "m_Motion");
    xmlNode *state = ab_translation_add(translation, machine->element, "state", node->name);
    set_drive(machine, node, state, "speed-parameter", "m_SpeedParameter");
    set_drive(machine, node, state, "time-parameter", "m_TimeParameter");
    gboolean shifts = set_drive(machine, node, state, "offset-parameter", "m_CycleOffsetParameter");
    gboolean mirrors = set_drive(machine, node, state, "mirror-parameter", "m_MirrorParameter");
    AbUnityMotion motion = ab_translate_motion(
        translation, owner, reference, !mirrors && ab_yaml_flag(fields, "m_Mirror"), node->name);
    ab_set_text(state, "motion", motion.name);
    if (mirrors) {
        ab_set_text(state, "mirrored",
                    ab_translate_motion(translation, owner, reference, TRUE, node->name).name);
    }
    if (ab_yaml_integer(fields, "m_WriteDefaultValues", 1) == 0) {
        ab_translation_warn(translation, "turning Write Defaults off is left out: what a state "
                                         "does not animate comes from the layers below");
    }
    ab_set_text(state, "loop", motion.loops ? "on" : "off");
    ab_set_number(state, "speed", ab_yaml_number(fields, "m_Speed", 1));
    float offset = motion.offset + (shifts ? 0 : ab_yaml_number(fields, "m_CycleOffset", 0));
    ab_set_number(state, "offset", offset - floorf(offset));
}

/* FALSE if one of them names no parameter. */
static gboolean add_conditions(AbTranslation *translation, xmlNode *transition,
                               const AbYaml *fields, const char *user) {
    static const struct {
        const char *attribute;
        gboolean compares; /* with the threshold, and not with 0 */
    } MODES[] = {[1] = {"differs", FALSE}, [2] = {"equals", FALSE}, [3] = {"above", TRUE},
                 [4] = {"below", TRUE},    [6] = {"equals", TRUE},  [7] = {"differs", TRUE}};
    AB_YAML_FOR_EACH (condition, fields, "m_Conditions") {
        guint64 mode = (guint64)ab_yaml_integer(condition, "m_ConditionMode", 0);
        if (mode >= G_N_ELEMENTS(MODES) || !MODES[mode].attribute) {
            continue;
        }
        const char *name =
            ab_translation_parameter(translation, condition, "m_ConditionEvent", user);
        if (!name || translation->failure) {
            return FALSE;
        }
        xmlNode *when = ab_translation_add(translation, transition, "when", NULL);
        ab_set_text(when, "parameter", name);
        ab_set_number(when, MODES[mode].attribute,
                      MODES[mode].compares ? ab_yaml_number(condition, "m_EventTreshold", 0) : 0);
    }
    return TRUE;
}

static void set_timing(xmlNode *transition, const AbYaml *fields) {
    static const char *const INTERRUPTS[] = {"none", "source", "destination", "source-first",
                                             "destination-first"};
    gint64 source = ab_yaml_integer(fields, "m_InterruptionSource", 0);
    if (ab_yaml_flag(fields, "m_HasExitTime")) {
        ab_set_number(transition, "exit", MAX(ab_yaml_number(fields, "m_ExitTime", 1), 0));
    }
    ab_set_number(transition, ab_yaml_flag(fields, "m_HasFixedDuration") ? "fade" : "fade-cycles",
                  ab_clamp(ab_yaml_number(fields, "m_TransitionDuration", 0), 0, LONGEST_FADE));
    ab_set_number(transition, "offset", MAX(ab_yaml_number(fields, "m_TransitionOffset", 0), 0));
    ab_set_text(transition, "interrupt",
                INTERRUPTS[(guint64)source < G_N_ELEMENTS(INTERRUPTS) ? source : 0]);
    ab_set_text(transition, "ordered",
                ab_yaml_flag(fields, "m_OrderedInterruption") ? "on" : "off");
    ab_set_text(transition, "self", ab_yaml_flag(fields, "m_CanTransitionToSelf") ? "on" : "off");
}

static xmlNode *add_way(const Machine *machine, const char *from, const char *to) {
    xmlNode *transition =
        ab_translation_add(machine->translation, machine->element, "transition", NULL);
    ab_set_text(transition, "from", from);
    ab_set_text(transition, "to", to);
    return transition;
}

/* `within` is the machine whose exit it may lead to. */
static void add_transition(const Machine *machine, const AbUnityObject *object, const char *from,
                           const Node *within) {
    AbTranslation *translation = machine->translation;
    const Node *to = find_node(machine, object, "m_DstState", AB_UNITY_STATE);
    to = to ? to : find_node(machine, object, "m_DstStateMachine", AB_UNITY_MACHINE);
    gboolean exits = ab_yaml_flag(object->fields, "m_IsExit");
    g_autofree char *user = strcmp(from, "*") == 0
                                ? g_strdup("a transition from Any State")
                                : g_strdup_printf("a transition from \"%s\"", from);
    if (!to && !exits) {
        ab_translation_warn(translation, "%s is left out: it leads nowhere", user);
        return;
    }
    xmlNode *transition = add_way(machine, from, exits ? within->exit : to->name);
    gboolean stays = add_conditions(translation, transition, object->fields, user);
    if (object->class_id == AB_UNITY_TRANSITION) {
        set_timing(transition, object->fields);
        if (stays && !transition->children && !ab_xml_text(transition, "exit", NULL)) {
            ab_translation_warn(translation,
                                "%s is left out, as in Unity: it has no condition and no exit time",
                                user);
            stays = FALSE;
        }
    }
    if (!stays) {
        xmlUnlinkNode(transition);
        xmlFreeNode(transition);
    }
}

/* The transitions in the list `key` of `holder`, but for those that are muted or not solo. */
static void add_transitions(const Machine *machine, const Node *within, const AbYaml *holder,
                            const char *key, const char *from, AbUnityClass class_id) {
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    gboolean has_solo = FALSE;
    AB_YAML_FOR_EACH (reference, holder, key) {
        const AbUnityObject *object =
            ab_translation_follow(machine->translation, within->object, reference, class_id);
        if (object && !ab_yaml_flag(object->fields, "m_Mute")) {
            g_ptr_array_add(objects, (gpointer)object);
            has_solo |= ab_yaml_flag(object->fields, "m_Solo");
        }
    }
    for (guint i = 0; i < objects->len && !machine->translation->failure; i++) {
        const AbUnityObject *object = objects->pdata[i];
        if (!has_solo || ab_yaml_flag(object->fields, "m_Solo")) {
            add_transition(machine, object, from, within);
        }
    }
}

static void add_junctions(const Machine *machine, const Node *node) {
    const AbYaml *fields = node->object->fields;
    const Node *parent = node->parent;
    ab_translation_add(machine->translation, machine->element, "junction", node->name);
    ab_translation_add(machine->translation, machine->element, "junction", node->exit);
    add_transitions(machine, node, fields, "m_AnyStateTransitions", "*", AB_UNITY_TRANSITION);
    add_transitions(machine, node, fields, "m_EntryTransitions", node->name,
                    AB_UNITY_PLAIN_TRANSITION);
    const Node *first = find_node(machine, node->object, "m_DefaultState", AB_UNITY_STATE);
    if (first || parent) {
        add_way(machine, node->name, first ? first->name : node->exit);
    }
    AB_YAML_FOR_EACH (pair, parent ? parent->object->fields : NULL, "m_StateMachineTransitions") {
        if (ab_yaml_integer(ab_yaml_get(pair, "first"), "fileID", 0) == node->object->id) {
            add_transitions(machine, parent, pair, "second", node->exit, AB_UNITY_PLAIN_TRANSITION);
        }
    }
    add_way(machine, node->exit, parent ? parent->name : node->name);
}

void ab_translate_machine(AbTranslation *translation, const AbUnityObject *top,
                          const AbYaml *synced, xmlNode *element) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(node_free);
    g_autoptr(GHashTable) by_object = g_hash_table_new(NULL, NULL);
    Machine machine = {translation, element, nodes, by_object};
    gather(&machine, top, NULL, 0);
    name_nodes(&machine);
    note_synced_motions(&machine, synced);
    for (guint i = 0; i < nodes->len && !translation->failure; i++) {
        const Node *node = nodes->pdata[i];
        report_scripts(translation, node);
        if (is_state(node)) {
            add_state(&machine, node, synced);
        }
        if (synced) {
            continue;
        }
        if (is_state(node)) {
            add_transitions(&machine, node->parent, node->object->fields, "m_Transitions",
                            node->name, AB_UNITY_TRANSITION);
        } else {
            add_junctions(&machine, node);
        }
    }
    if (!synced && nodes->len > 0) {
        ab_set_text(element, "start", ((const Node *)nodes->pdata[0])->name);
    }
}
