-- Lets the people of an office receive its private Realtime channels, and nobody send on them.
-- Run it in Supabase's SQL editor, after Crewfloor's first start on that database. Running it again is harmless.

-- A schema of its own, so that signed-in users need no rights on Crewfloor's and the Data API does not offer it.
create schema if not exists crewfloor_realtime;

create or replace function crewfloor_realtime.may_receive(topic text) returns boolean
language sql stable security definer set search_path = '' as $$
  with named as (
    select part[1] as kind, part[2]::uuid as id
    from regexp_match(topic, '^(agent|collab|office):([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(:messages)?$') as part
    where (part[1] = 'office') = (part[3] is not null)
  )
  select exists (
    select
    from named, auth.users as account
    join crewfloor.office_agents as member on member.email = lower(account.email)
    where account.id = auth.uid()
      and account.email_confirmed_at is not null
      and member.kind = 'human'
      and member.removed_at is null
      and member.office_id = case named.kind
        when 'office' then named.id
        when 'agent' then (select office_id from crewfloor.office_agents where id = named.id)
        when 'collab' then (select office_id from crewfloor.collaboration_sessions where id = named.id)
      end
  )
$$;

revoke all on function crewfloor_realtime.may_receive(text) from public;
grant usage on schema crewfloor_realtime to authenticated;
grant execute on function crewfloor_realtime.may_receive(text) to authenticated;

drop policy if exists "Crewfloor's people receive their office's events" on realtime.messages;
create policy "Crewfloor's people receive their office's events" on realtime.messages
  for select to authenticated
  using (extension = 'broadcast' and crewfloor_realtime.may_receive((select realtime.topic())));
