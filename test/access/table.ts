/**
 * What each kind of caller gets from each route: `ok`, or the status of the refusal.
 *
 * `owner` holds the admin token. `member` owns nothing here. `involved` is the agent whose own the subject is, and
 * `bystander` is any other. `sub` is a sub-agent of a strict sandbox. `partner` and `stranger` are agents of other offices.
 */
const TABLE = `
                       nobody owner admin member reviewer viewer involved bystander sub partner stranger
getHealth              ok     ok    ok    ok     ok       ok     ok       ok        ok  ok      ok
getLiveness            ok     ok    ok    ok     ok       ok     ok       ok        ok  ok      ok
proveServer            ok     ok    ok    ok     ok       ok     ok       ok        ok  ok      ok
getOpenApi             ok     ok    ok    ok     ok       ok     ok       ok        ok  ok      ok
getSession             ok     ok    ok    ok     ok       ok     ok       ok        ok  ok      ok
previewLoginLink       ok     ok    ok    ok     ok       ok     ok       ok        ok  ok      ok
signIn                 ok     ok    ok    ok     ok       ok     ok       ok        ok  ok      ok
signOut                ok     ok    ok    ok     ok       ok     ok       ok        ok  ok      ok
getMetrics             401    ok    403   403    403      403    403      403       403 403     403
exportBackup           401    ok    403   403    403      403    403      403       403 403     403
createOffice           401    ok    403   403    403      403    403      403       403 403     403
createLoginLink        401    ok    ok    ok     ok       ok     403      403       403 403     403
listOffices            401    ok    ok    ok     ok       ok     ok       ok        ok  ok      ok
listMemberships        401    ok    ok    ok     ok       ok     ok       ok        ok  ok      ok

getOffice              401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
updateOffice           401    ok    ok    403    403      403    403      403       403 404     404
getPolicy              401    ok    ok    ok     ok       ok     403      403       403 404     404
setPolicy              401    ok    ok    403    403      403    403      403       403 404     404
createMember           401    ok    ok    403    403      403    403      403       403 404     404
listMembers            401    ok    ok    403    403      403    403      403       403 404     404
updateMember           401    ok    ok    403    403      403    403      403       403 404     404
removeMember           401    ok    ok    403    403      403    403      403       403 404     404
createMemberLoginLink  401    ok    ok    403    403      403    403      403       403 404     404

createTrigger          401    ok    ok    403    403      403    403      403       403 404     404
updateTrigger          401    ok    ok    403    403      403    403      403       403 404     404
deleteTrigger          401    ok    ok    403    403      403    403      403       403 404     404
rotateTriggerSecret    401    ok    ok    403    403      403    403      403       403 404     404
testTrigger            401    ok    ok    403    403      403    403      403       403 404     404
listTriggers           401    ok    ok    ok     ok       ok     403      403       403 404     404
getTrigger             401    ok    ok    ok     ok       ok     403      403       403 404     404
listTriggerDeliveries  401    ok    ok    ok     ok       ok     403      403       403 404     404
getDigest              401    ok    ok    ok     ok       ok     403      403       403 404     404
fireTrigger            401    401   401   401    401      401    401      401       401 401     401
createWebhook          401    ok    ok    403    403      403    403      403       403 404     404
listWebhooks           401    ok    ok    403    403      403    403      403       403 404     404
getWebhook             401    ok    ok    403    403      403    403      403       403 404     404
updateWebhook          401    ok    ok    403    403      403    403      403       403 404     404
deleteWebhook          401    ok    ok    403    403      403    403      403       403 404     404
testWebhook            401    ok    ok    403    403      403    403      403       403 404     404
listWebhookDeliveries  401    ok    ok    403    403      403    403      403       403 404     404
getPushKey             401    ok    ok    ok     ok       ok     ok       ok        ok  ok      ok
createPushSubscription 401    ok    ok    ok     ok       ok     403      403       403 404     404
listPushSubscriptions  401    ok    ok    ok     ok       ok     403      403       403 404     404
deletePushSubscription 401    ok    404   404    404      404    404      404       404 404     404
testPushSubscription   401    ok    404   404    404      404    404      404       404 404     404
listPushDeliveries     401    ok    404   404    404      404    404      404       404 404     404

createAgent            401    ok    ok    ok     403      403    403      403       403 404     404
listAgents             401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
getAgent               401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
updateAgent            401    ok    ok    403    403      403    403      403       403 404     404
removeAgent            401    ok    ok    403    403      403    403      403       403 404     404
rotateToken            401    ok    ok    403    403      403    403      403       403 404     404
heartbeat              401    403   403   403    403      403    ok       403       403 404     404
getBriefing            401    ok    ok    ok     ok       ok     ok       403       403 404     404
setSubscriptions       401    ok    ok    403    403      403    ok       403       403 404     404
createSandbox          401    ok    ok    ok     403      403    403      403       403 404     404
listSandboxes          401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
getSandbox             401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
updateSandbox          401    ok    ok    403    403      403    403      403       403 404     404
removeSandbox          401    ok    ok    403    403      403    403      403       403 404     404

sendMessage            401    ok    ok    ok     ok       403    ok       ok        ok  404     404
sendBatch              401    ok    ok    ok     ok       403    ok       ok        ok  404     404
listMessages           401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
listAgentMessages      401    ok    ok    ok     ok       ok     ok       403       403 404     404
getMessage             401    ok    ok    ok     ok       ok     ok       404       404 404     404
getThread              401    ok    ok    ok     ok       ok     ok       404       404 404     404
markRead               401    ok    ok    ok     ok       ok     ok       404       404 404     404
getResponse            401    ok    ok    ok     ok       ok     ok       404       404 404     404
reply                  401    403   403   403    403      403    ok       404       404 404     404
eraseMessage           401    ok    ok    403    403      403    403      404       404 404     404
cancelMessage          401    ok    ok    ok     ok       403    ok       404       404 404     404

claimInbox             401    403   403   403    403      403    ok       403       403 404     404
watchInbox             401    403   403   403    403      403    ok       403       403 404     404
ackDelivery            401    404   404   404    404      404    ok       404       404 404     404
extendDelivery         401    404   404   404    404      404    ok       404       404 404     404
nackDelivery           401    404   404   404    404      404    ok       404       404 404     404
ackBatch               401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
listDeadLetters        401    ok    ok    ok     ok       ok     403      403       403 404     404
getDeadLetter          401    ok    ok    ok     ok       ok     403      403       403 404     404
retryDeadLetter        401    ok    ok    ok     ok       403    403      403       403 404     404
discardDeadLetter      401    ok    ok    ok     ok       403    403      403       403 404     404

startTurn              401    403   403   403    403      403    ok       403       403 404     404
heartbeatTurn          401    403   403   403    403      403    ok       404       404 404     404
completeTurn           401    403   403   403    403      403    ok       404       404 404     404
failTurn               401    403   403   403    403      403    ok       404       404 404     404
listTurns              401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
getTurn                401    ok    ok    ok     ok       ok     ok       404       404 404     404
getTranscript          401    ok    ok    ok     ok       ok     ok       404       404 404     404
writeTranscript        401    403   403   403    403      403    ok       404       404 404     404
getSteering            401    403   403   403    403      403    ok       404       404 404     404
reportSteering         401    403   403   403    403      403    ok       404       404 404     404

createJob              401    ok    ok    ok     ok       403    ok       ok        ok  404     404
createJobs             401    ok    ok    ok     ok       403    ok       ok        ok  404     404
listJobs               401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
getJob                 401    ok    ok    ok     ok       ok     ok       ok        404 404     404
listJobAttempts        401    ok    ok    ok     ok       ok     ok       ok        404 404     404
getJobDiff             401    ok    ok    ok     ok       ok     ok       ok        404 404     404
updateJob              401    ok    ok    ok     ok       403    ok       403       404 404     404
sendBackJob            401    ok    ok    ok     ok       403    403      403       403 404     404
releaseJob             401    ok    ok    ok     ok       403    403      403       403 404     404
recheckJob             401    ok    ok    ok     ok       403    403      403       403 404     404
landJob                401    ok    ok    ok     ok       403    403      403       403 404     404
withdrawLanding        401    ok    ok    ok     ok       403    403      403       403 404     404
setRepository          401    ok    ok    403    403      403    403      403       403 404     404
startRun               401    ok    ok    403    403      403    403      403       403 404     404
listAwaitedMerges      401    ok    ok    403    403      403    403      403       403 404     404
reportMerge            401    ok    ok    403    403      403    403      403       403 404     404
heartbeatRun           401    ok    404   404    403      403    403      403       403 404     404
reportCheck            401    ok    404   404    403      403    403      403       403 404     404
reportLanding          401    ok    404   404    403      403    403      403       403 404     404
endRun                 401    ok    404   404    403      403    403      403       403 404     404
requestHandoff         401    ok    ok    ok     ok       403    ok       403       404 404     404
listHandoffs           401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
getHandoff             401    ok    ok    ok     ok       ok     ok       404       404 404     404
acceptHandoff          401    ok    ok    ok     ok       403    ok       404       404 404     404
rejectHandoff          401    ok    ok    ok     ok       403    ok       404       404 404     404
cancelHandoff          401    ok    ok    ok     ok       403    ok       404       404 404     404
completeHandoff        401    ok    ok    ok     ok       403    ok       404       404 404     404

createSchedule         401    ok    ok    ok     ok       403    403      403       403 404     404
listSchedules          401    ok    ok    ok     ok       ok     403      403       403 404     404
getSchedule            401    ok    ok    ok     ok       ok     403      403       403 404     404
updateSchedule         401    ok    ok    ok     ok       403    403      403       403 404     404
deleteSchedule         401    ok    ok    ok     ok       403    403      403       403 404     404
runSchedule            401    ok    ok    ok     ok       403    403      403       403 404     404

uploadFile             401    ok    ok    ok     ok       403    ok       ok        ok  404     404
listFiles              401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
getFile                401    ok    ok    ok     ok       ok     ok       404       404 404     404
deleteFile             401    ok    ok    403    403      403    403      404       404 404     404

openRoom               401    ok    ok    ok     ok       403    ok       ok        ok  404     404
listRooms              401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
listRoomPosts          401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
getRoom                401    ok    ok    ok     ok       ok     ok       ok        404 404     404
joinRoom               401    ok    ok    ok     ok       403    ok       403       404 404     404
leaveRoom              401    ok    ok    ok     ok       403    ok       ok        404 404     404
endRoom                401    ok    ok    ok     ok       403    ok       403       404 404     404
postInRoom             401    ok    ok    ok     ok       403    ok       403       404 404     404
updateRoomContext      401    ok    ok    ok     ok       403    ok       403       404 404     404
listRoomMessages       401    ok    ok    ok     ok       ok     ok       403       404 404     404
listProposals          401    ok    ok    ok     ok       ok     ok       403       404 404     404
propose                401    403   403   403    403      403    ok       403       404 404     404
vote                   401    403   403   403    403      403    ok       403       404 404     404

listAttention          401    ok    ok    ok     ok       ok     403      403       403 404     404
resolveAttention       401    ok    ok    ok     ok       403    403      403       403 404     404
requestApproval        401    403   403   403    403      403    ok       ok        ok  404     404
listApprovals          401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
getApproval            401    ok    ok    ok     ok       ok     ok       404       404 404     404
allowApproval          401    ok    ok    ok     ok       403    403      403       403 404     404
denyApproval           401    ok    ok    ok     ok       403    403      403       403 404     404
revokeApproval         401    ok    ok    ok     ok       403    403      403       403 404     404
checkConnection        401    ok    ok    403    403      403    403      403       403 404     404

listEvents             401    ok    ok    ok     ok       ok     ok       ok        ok  404     404
exportAudit            401    ok    ok    403    403      403    403      403       403 404     404
getTraffic             401    ok    ok    ok     ok       ok     403      403       403 404     404
getAgentStats          401    ok    ok    ok     ok       ok     403      403       403 404     404
`;

export type Caller =
  | "nobody"
  | "owner"
  | "admin"
  | "member"
  | "reviewer"
  | "viewer"
  | "involved"
  | "bystander"
  | "sub"
  | "partner"
  | "stranger";

const [header = [], ...rows] = TABLE.trim()
  .split(/\n+/)
  .map((line) => line.split(/ +/));

export const CALLERS = header as Caller[];

export const ANSWERS: Map<string, Record<string, string | undefined>> = new Map(
  rows.map(([route = "", ...cells]) => [route, Object.fromEntries(CALLERS.map((who, i) => [who, cells[i]]))]),
);
